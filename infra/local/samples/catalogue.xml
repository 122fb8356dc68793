<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE yml_catalog SYSTEM "shops.dtd">
<yml_catalog date="2026-09-14 09:00">
  <shop>
    <name>Тёплый звук</name>
    <url>https://zvuk.example/</url>
    <categories>
      <category id="1">Техника</category>
      <category id="2" parentId="1">Проигрыватели</category>
      <category id="3" parentId="1">Иглы</category>
      <category id="4">Уход</category>
    </categories>
    <offers>
      <offer id="00101" available="true"><name>Проигрыватель Орбита 2</name><url>https://zvuk.example/101</url><price>189000</price><currencyId>KZT</currencyId><categoryId>2</categoryId><vendor>Орбита</vendor><description>Ременной привод, две скорости.</description><param name="Цвет">орех</param></offer>
      <offer id="00102" available="true"><name>Проигрыватель Northline Direct</name><url>https://zvuk.example/102</url><price>342000</price><oldprice>379000</oldprice><currencyId>KZT</currencyId><categoryId>2</categoryId><vendor>Northline</vendor><description>Direct drive turntable with a built-in preamp.</description></offer>
      <offer id="00201" available="true"><name>Игла эллиптическая</name><url>https://zvuk.example/201</url><price>24500</price><currencyId>KZT</currencyId><categoryId>3</categoryId><vendor>Орбита</vendor><description>Подходит для проигрывателей Орбита.</description></offer>
      <offer id="00202" available="false"><name>Игла сферическая</name><url>https://zvuk.example/202</url><price>9900</price><currencyId>KZT</currencyId><categoryId>3</categoryId><vendor>Northline</vendor></offer>
      <offer id="00301" available="true"><name>Щётка для пластинок</name><url>https://zvuk.example/301</url><price>4500</price><currencyId>KZT</currencyId><categoryId>4</categoryId><vendor>Чистый звук</vendor><description>Карбоновое волокно снимает пыль и статику.</description></offer>
      <offer id="00302" available="true"><name>Конверты внутренние, 50 шт.</name><url>https://zvuk.example/302</url><price>6200</price><currencyId>KZT</currencyId><categoryId>4</categoryId><vendor>Чистый звук</vendor></offer>
    </offers>
  </shop>
</yml_catalog>
