<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="tiles" tilewidth="32" tileheight="32" tilecount="20" columns="10">
 <image source="tiles.png" width="320" height="64"/>
</tileset>
