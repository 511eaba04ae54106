<?xml version="1.0" encoding="UTF-8" standalone="yes"?>
{% macro paragraph(style, content) -%}
<w:p><w:pPr><w:pStyle w:val="{{ style }}"/></w:pPr>{{ content }}</w:p>
{%- endmacro %}
{% macro cell(width, style, pieces) -%}
<w:tc><w:tcPr><w:tcW w:w="{{ width }}" w:type="dxa"/><w:vAlign w:val="center"/></w:tcPr>{{ paragraph(style, alone(pieces)) }}</w:tc>
{%- endmacro %}
{% set tab = "<w:r><w:tab/></w:r>" | safe %}
{% set width, height = (12240, 15840) if document.us_letter else (11906, 16838) %}
{% set margin = (width - 9900) // 2 %}
<w:document xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main" xmlns:m="http://schemas.openxmlformats.org/officeDocument/2006/math" xmlns:r="http://schemas.openxmlformats.org/officeDocument/2006/relationships">
<w:body>
{% if document.has_key %}
{{ paragraph("Kicker", run(words.key)) }}
{{ paragraph("Title", run(document.title)) }}
{{ paragraph("Instructions", run(words.certified)) }}
{% else %}
{{ paragraph("Title", run(document.title)) }}
{{ paragraph("Pupil", run(words.name ~ " ") + tab + run("  " ~ words.group ~ " ") + tab + run("  " ~ words.date ~ " ") + tab) }}
{{ paragraph("Instructions", run(words.instructions)) }}
{% endif %}
{% for problem in document.problems %}
  {% set prose, statement = split(problem.question) %}
<w:p><w:pPr><w:pStyle w:val="Question"/><w:numPr><w:ilvl w:val="0"/><w:numId w:val="1"/></w:numPr></w:pPr>{{ inline(prose) }}</w:p>
  {% if statement %}
{{ paragraph("Statement", alone(statement)) }}
  {% endif %}
  {% if problem.key %}
<w:p><w:pPr><w:pStyle w:val="Answer"/></w:pPr><w:r><w:rPr><w:b/></w:rPr><w:t>{{ words.answer }}&#x2003;</w:t></w:r>{{ inline(problem.key.answer) }}</w:p>
    {% if problem.key.rows %}
<w:tbl>
<w:tblPr><w:tblW w:w="9333" w:type="dxa"/><w:tblInd w:w="567" w:type="dxa"/><w:tblLayout w:type="fixed"/></w:tblPr>
<w:tblGrid><w:gridCol w:w="2800"/><w:gridCol w:w="6533"/></w:tblGrid>
      {% for row in problem.key.rows %}
<w:tr><w:trPr><w:cantSplit/></w:trPr>{{ cell(2800, "Move", row.move) }}{{ cell(6533, "Step", row.line) }}</w:tr>
      {% endfor %}
</w:tbl>
    {% endif %}
    {% if problem.key.notes(words) %}
{{ paragraph("Notes", run(problem.key.notes(words))) }}
    {% endif %}
  {% else %}
{{ paragraph("AnswerLine", run(words.answer ~ " ") + tab) }}
  {% endif %}
{% endfor %}
<w:sectPr>
<w:footerReference w:type="default" r:id="rId1"/>
<w:pgSz w:w="{{ width }}" w:h="{{ height }}"/>
<w:pgMar w:top="900" w:right="{{ margin }}" w:bottom="1100" w:left="{{ margin }}" w:header="500" w:footer="560" w:gutter="0"/>
</w:sectPr>
</w:body>
</w:document>
