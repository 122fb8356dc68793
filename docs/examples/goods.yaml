brush: &care
  title: Record brush
  price: 12.50
  year: 2026
  size: { width: 11 }
sleeves:
  <<: *care
  title: Inner sleeves
