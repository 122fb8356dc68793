<?xml version="1.0" encoding="UTF-8"?>
<rss version="2.0" xmlns:g="http://base.google.com/ns/1.0">
  <channel>
    <item>
      <g:id>007</g:id>
      <g:title>Record brush</g:title>
      <g:link>https://shop.example/007</g:link>
      <g:price>12,50 EUR</g:price>
      <g:availability>in stock</g:availability>
      <g:product_type>Care</g:product_type>
    </item>
  </channel>
</rss>
