<?xml version="1.0" encoding="UTF-8"?>
<stock>
  <good sku="007"><name>Record brush</name><price currency="EUR">12.50</price></good>
  <good sku="008"><name>Inner sleeves</name><price currency="EUR">9</price></good>
</stock>
