<?xml version="1.0" encoding="utf-8"?>
<labels xmlns="http://mulan.sourceforge.net/labels">
  <label name="energetic"/>
  <label name="happy"/>
  <label name="calm"/>
  <label name="sad"/>
  <label name="party"/>
</labels>
