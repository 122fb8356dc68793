- name: Paper Lanterns
  synonyms: [The Paper Lanterns, Paper Lanterns]
- name: Северный ветер
- name: Тёплый дождь
- name: Glass Harbour
