<?xml version='1.0' encoding='UTF-8'?>
<tileset version="1.8" name="props" tilewidth="72" tileheight="72" tilecount="15" columns="0" objectalignment="center">
 <tile id="0">
  <image source="column.png" width="22" height="26" />
  <objectgroup>
   <object id="1" x="2" y="6" width="16" height="16">
    <ellipse />
   </object>
  </objectgroup>
 </tile>
 <tile id="1">
  <image source="tree.png" width="42" height="42" />
  <objectgroup>
   <object id="1" x="3" y="3" width="34" height="34">
    <ellipse />
   </object>
  </objectgroup>
 </tile>
 <tile id="2">
  <image source="cherry.png" width="38" height="38" />
  <objectgroup>
   <object id="1" x="3" y="3" width="30" height="30">
    <ellipse />
   </object>
  </objectgroup>
 </tile>
 <tile id="3">
  <image source="bush.png" width="24" height="24" />
  <objectgroup>
   <object id="1" x="3" y="3" width="16" height="16">
    <ellipse />
   </object>
  </objectgroup>
 </tile>
 <tile id="4">
  <image source="fountain.png" width="54" height="54" />
  <objectgroup>
   <object id="1" x="2" y="2" width="48" height="48">
    <ellipse />
   </object>
  </objectgroup>
 </tile>
 <tile id="5">
  <image source="showcase.png" width="54" height="22" />
  <objectgroup>
   <object id="1" x="2" y="2" width="48" height="16" />
  </objectgroup>
 </tile>
 <tile id="6">
  <image source="log.png" width="62" height="18" />
  <objectgroup>
   <object id="1" x="2" y="2" width="56" height="12" />
  </objectgroup>
 </tile>
 <tile id="7">
  <image source="tomb.png" width="46" height="22" />
  <objectgroup>
   <object id="1" x="2" y="2" width="40" height="16" />
  </objectgroup>
 </tile>
 <tile id="8">
  <image source="stall.png" width="46" height="30" />
  <objectgroup>
   <object id="1" x="2" y="2" width="40" height="24" />
  </objectgroup>
 </tile>
 <tile id="9">
  <image source="box.png" width="18" height="18" />
  <objectgroup>
   <object id="1" x="2" y="2" width="14" height="14" />
  </objectgroup>
 </tile>
 <tile id="10">
  <image source="gold.png" width="28" height="20" />
 </tile>
 <tile id="11">
  <image source="torch.png" width="72" height="72" />
 </tile>
 <tile id="12">
  <image source="dawn.png" width="14" height="7" />
 </tile>
 <tile id="13">
  <image source="noon.png" width="14" height="7" />
 </tile>
 <tile id="14">
  <image source="jewel.png" width="16" height="16" />
 </tile>
</tileset>