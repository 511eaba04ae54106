<?xml version="1.0" encoding="UTF-8"?>
<quiz>
  <question type="category">
    <category><text>{{ category }}</text></category>
  </question>
{% for problem in document.problems %}
  {% set typed = problem.marking.number is defined %}
  <question type="{{ "numerical" if typed else "multichoice" }}">
    {# Moodle sorts a bank by name. #}
    <name><text>{{ document.code }} {{ "%0*d" | format(loop.length | string | length, loop.index) }}</text></name>
    <questiontext format="html"><text>{{ html.question(problem) }}</text></questiontext>
    <generalfeedback format="html"><text>{{ html.feedback(problem) }}</text></generalfeedback>
    <defaultgrade>1</defaultgrade>
  {% if typed %}
    <answer fraction="100">
      <text>{{ problem.marking.number }}</text>
      <tolerance>0</tolerance>
    </answer>
    <unitgradingtype>0</unitgradingtype>
    <showunits>3</showunits>
  {% else %}
    <single>true</single>
    <shuffleanswers>true</shuffleanswers>
    <answernumbering>ABCD</answernumbering>
    {% for option in html.options(problem.marking) %}
    <answer fraction="{{ 100 if loop.index0 == problem.marking.right else 0 }}" format="html">
      <text>{{ option }}</text>
    </answer>
    {% endfor %}
  {% endif %}
  </question>
{% endfor %}
</quiz>
