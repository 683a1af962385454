<?xml version="1.0" encoding="UTF-8"?>
<organisational-specification id="kitchen" os-version="1.1" xmlns="http://moise.sourceforge.net/os">
  <structural-specification>
    <role-definitions>
      <role id="chef"/>
      <role id="cook"/>
      <role id="baker"><extends role="cook"/></role>
      <role id="saucier"><extends role="cook"/></role>
    </role-definitions>
    <group-specification id="brigade">
      <roles>
        <role id="chef" min="1" max="1"/>
        <role id="baker" min="1"/>
        <role id="saucier" min="1"/>
      </roles>
    </group-specification>
  </structural-specification>

  <functional-specification>
    <scheme id="order">
      <goal id="serve">
        <argument id="Dish"/>
        <plan operator="parallel">
          <goal id="bake" ttf="30 minutes"/>
          <goal id="sauce" ttf="15 minutes"/>
        </plan>
      </goal>
      <mission id="serving" min="1" max="1"><goal id="serve"/></mission>
      <mission id="baking" min="1" max="1"><goal id="bake"/></mission>
      <mission id="saucing" min="1" max="1"><goal id="sauce"/></mission>
    </scheme>
  </functional-specification>

  <normative-specification>
    <norm id="n1" type="obligation" role="chef" mission="serving"/>
    <norm id="n2" type="obligation" role="baker" mission="baking"/>
    <norm id="n3" type="obligation" role="saucier" mission="saucing"/>
  </normative-specification>
</organisational-specification>
