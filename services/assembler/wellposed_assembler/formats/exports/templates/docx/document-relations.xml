<?xml version="1.0" encoding="UTF-8" standalone="yes"?>
{% set kinds = "http://schemas.openxmlformats.org/officeDocument/2006/relationships" %}
<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">
  <Relationship Id="rId1" Type="{{ kinds }}/footer" Target="footer1.xml"/>
  <Relationship Id="rId2" Type="{{ kinds }}/numbering" Target="numbering.xml"/>
  <Relationship Id="rId3" Type="{{ kinds }}/settings" Target="settings.xml"/>
  <Relationship Id="rId4" Type="{{ kinds }}/styles" Target="styles.xml"/>
</Relationships>
