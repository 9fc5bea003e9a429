<?xml version='1.0' encoding='UTF-8'?>
<tileset version="1.8" name="tiles" tilewidth="16" tileheight="16" tilecount="264" columns="24">
 <image source="tiles.png" width="384" height="176" />
 <tile id="41">
  <objectgroup>
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,0 0,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="42">
  <objectgroup>
   <object id="1" x="0" y="0">
    <polygon points="16,0 0,0 16,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="50">
  <objectgroup>
   <object id="1" x="0" y="0">
    <polygon points="0,16 16,16 0,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="51">
  <objectgroup>
   <object id="1" x="0" y="0">
    <polygon points="16,16 0,16 16,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="134">
  <objectgroup>
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,0 0,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="136">
  <objectgroup>
   <object id="1" x="0" y="0">
    <polygon points="16,0 0,0 16,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="155">
  <objectgroup>
   <object id="1" x="0" y="0">
    <polygon points="0,16 16,16 0,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="156">
  <objectgroup>
   <object id="1" x="0" y="0">
    <polygon points="16,16 0,16 16,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="182">
  <objectgroup>
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,0 0,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="184">
  <objectgroup>
   <object id="1" x="0" y="0">
    <polygon points="16,0 0,0 16,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="195">
  <objectgroup>
   <object id="1" x="0" y="0">
    <polygon points="0,16 16,16 0,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="196">
  <objectgroup>
   <object id="1" x="0" y="0">
    <polygon points="16,16 0,16 16,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="200">
  <objectgroup>
   <object id="1" x="0" y="0">
    <polygon points="16,16 0,16 16,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="201">
  <objectgroup>
   <object id="1" x="0" y="0">
    <polygon points="0,16 16,16 0,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="207">
  <objectgroup>
   <object id="1" x="0" y="0">
    <polygon points="16,0 0,0 16,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="208">
  <objectgroup>
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,0 0,16" />
   </object>
  </objectgroup>
 </tile>
</tileset>