<?xml version="1.0" encoding="UTF-8" standalone="yes"?>
{# Lengths are in twentieths of a point, and sizes in halves. The text is 9900 wide on any page. #}
{% macro style(id, name, paragraph, letters="") %}
  <w:style w:type="paragraph" {{ 'w:customStyle="1" ' | safe if id not in ("Title", "Footer") }}w:styleId="{{ id }}">
    <w:name w:val="{{ name }}"/><w:basedOn w:val="Normal"/><w:qFormat/>
    <w:pPr>{{ paragraph | safe }}</w:pPr>
    <w:rPr>{{ letters | safe }}</w:rPr>
  </w:style>
{% endmacro %}
{% set quiet = '<w:color w:val="555566"/><w:sz w:val="18"/>' %}
<w:styles xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main">
  <w:docDefaults>
    <w:rPrDefault><w:rPr>
      <w:rFonts w:ascii="Cambria" w:hAnsi="Cambria" w:eastAsia="SimSun" w:cs="Times New Roman"/>
      <w:sz w:val="23"/><w:lang w:val="en-US" w:eastAsia="zh-CN"/>
    </w:rPr></w:rPrDefault>
    <w:pPrDefault><w:pPr><w:spacing w:after="60"/></w:pPr></w:pPrDefault>
  </w:docDefaults>
  <w:style w:type="paragraph" w:default="1" w:styleId="Normal"><w:name w:val="Normal"/><w:qFormat/></w:style>
{{ style("Title", "Title",
    '<w:pBdr><w:bottom w:val="single" w:sz="12" w:space="4" w:color="1D4670"/></w:pBdr><w:spacing w:after="120"/>',
    '<w:b/><w:color w:val="1D4670"/><w:sz w:val="34"/>') }}
{{ style("Kicker", "Kicker", "", '<w:b/><w:color w:val="9C2B1C"/>') }}
{{ style("Pupil", "Pupil",
    '<w:tabs><w:tab w:val="left" w:leader="underscore" w:pos="4800"/><w:tab w:val="left" w:leader="underscore" w:pos="7350"/><w:tab w:val="right" w:leader="underscore" w:pos="9900"/></w:tabs><w:spacing w:before="360" w:after="160"/>') }}
{{ style("Instructions", "Instructions", "", quiet) }}
{{ style("Question", "Question",
    '<w:keepNext/><w:keepLines/><w:numPr><w:numId w:val="1"/></w:numPr><w:spacing w:before="220"/>') }}
{{ style("Statement", "Statement", '<w:keepNext/><w:keepLines/><w:ind w:left="567"/>') }}
{{ style("AnswerLine", "Answer Line",
    '<w:tabs><w:tab w:val="right" w:leader="underscore" w:pos="9900"/></w:tabs><w:spacing w:before="1650"/><w:ind w:left="5670"/>') }}
{{ style("Move", "Move", '<w:keepNext/><w:spacing w:before="30" w:after="30"/>', quiet) }}
{{ style("Step", "Step", '<w:keepNext/><w:spacing w:before="30" w:after="30"/>') }}
{{ style("Answer", "Answer",
    '<w:keepNext/><w:keepLines/><w:pBdr><w:left w:val="single" w:sz="18" w:space="6" w:color="1D4670"/></w:pBdr><w:spacing w:before="80"/><w:ind w:left="720"/>') }}
{{ style("Notes", "Notes", '<w:ind w:left="567"/>', quiet) }}
{{ style("Footer", "footer", '<w:tabs><w:tab w:val="right" w:pos="9900"/></w:tabs>', quiet) }}
</w:styles>
