<?xml version="1.0" encoding="UTF-8"?>
{% macro field(label, entry) -%}
<qtimetadatafield><fieldlabel>{{ label }}</fieldlabel><fieldentry>{{ entry }}</fieldentry></qtimetadatafield>
{%- endmacro %}
{% macro material(text) -%}
<material><mattext texttype="text/html">{{ text }}</mattext></material>
{%- endmacro %}
<questestinterop xmlns="http://www.imsglobal.org/xsd/ims_qtiasiv1p2">
  <assessment ident="{{ name }}" title="{{ title }}">
    <section ident="root_section">
{% for problem in document.problems %}
  {% set typed = problem.marking.number is defined %}
  {# Canvas keeps an option's identifier if it is a number, and learners can see it. #}
  {% set first_option = loop.index * 10 %}
      <item ident="{{ name }}_{{ loop.index }}" title="{{ document.code }} {{ loop.index }}">
        <itemmetadata>
          <qtimetadata>
            {{ field("question_type", "numerical_question" if typed else "multiple_choice_question") }}
            {{ field("points_possible", 1) }}
          </qtimetadata>
        </itemmetadata>
        <presentation>
          {{ material(html.question(problem)) }}
  {% if typed %}
          <response_str ident="response1" rcardinality="Single">
            <render_fib fibtype="Decimal"><response_label ident="answer1"/></render_fib>
          </response_str>
  {% else %}
          <response_lid ident="response1" rcardinality="Single">
            <render_choice>
    {% for option in html.options(problem.marking) %}
              <response_label ident="{{ first_option + loop.index0 }}">{{ material(option) }}</response_label>
    {% endfor %}
            </render_choice>
          </response_lid>
  {% endif %}
        </presentation>
        <resprocessing>
          <outcomes><decvar maxvalue="100" minvalue="0" varname="SCORE" vartype="Decimal"/></outcomes>
          <respcondition continue="Yes">
            <conditionvar><other/></conditionvar>
            <displayfeedback feedbacktype="Response" linkrefid="general_fb"/>
          </respcondition>
          <respcondition continue="No">
            <conditionvar>
  {% if typed %}
              {# Only in this shape does Canvas read an exact answer, here with no margin. #}
              <or>
                <varequal respident="response1">{{ problem.marking.number }}</varequal>
                <and>
                  <vargte respident="response1">{{ problem.marking.number }}</vargte>
                  <varlte respident="response1">{{ problem.marking.number }}</varlte>
                </and>
              </or>
  {% else %}
              <varequal respident="response1">{{ first_option + problem.marking.right }}</varequal>
  {% endif %}
            </conditionvar>
            <setvar action="Set" varname="SCORE">100</setvar>
          </respcondition>
        </resprocessing>
        <itemfeedback ident="general_fb">
          <flow_mat>{{ material(html.feedback(problem)) }}</flow_mat>
        </itemfeedback>
      </item>
{% endfor %}
    </section>
  </assessment>
</questestinterop>
