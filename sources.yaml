# yaml-language-server: $schema=./dist/sources.schema.json
- id: kapital
  name: Kapital.kz (Бизнес)
  type: xml
  target: news
  schedule: cron(0/30 * * * ? *)
  config:
    url:
      - https://kapital.kz/rss/
      - https://kapital.kz/feed
    timezone: Asia/Almaty
    category: Бизнес

- id: kursiv
  name: Kursiv (Бизнес)
  type: xml
  target: news
  schedule: cron(0/30 * * * ? *)
  config:
    url: https://kz.kursiv.media/feed/
    timezone: Asia/Almaty
    category: Бизнес
