<?xml version="1.0" encoding="UTF-8" standalone="yes"?>
{% macro field(name) %}<w:fldSimple w:instr="{{ name }}">{{ run("1") }}</w:fldSimple>{% endmacro %}
{% set before, rest = words.page.split("{page}") %}
{% set between, after = rest.split("{pages}") %}
<w:ftr xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main">
  <w:p>
    <w:pPr><w:pStyle w:val="Footer"/></w:pPr>
    {{ run(words.sheet.format(code=document.code)) }}<w:r><w:tab/></w:r>
    {{ run(before) }}{{ field("PAGE") }}{{ run(between) }}{{ field("NUMPAGES") }}{{ run(after) }}
  </w:p>
</w:ftr>
