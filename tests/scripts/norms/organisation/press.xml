<organisational-specification id="press">
  <structural-specification>
    <group-specification id="desk">
      <roles><role id="reporter"/></roles>
    </group-specification>
  </structural-specification>
  <functional-specification>
    <scheme id="story">
      <goal id="story">
        <plan operator="sequence"><goal id="write"/><goal id="polish" ttf="1 minute"/></plan>
      </goal>
      <mission id="writing" min="1"><goal id="write"/><goal id="polish"/></mission>
    </scheme>
  </functional-specification>
  <normative-specification>
    <norm id="n1" type="obligation" role="reporter" mission="writing"/>
  </normative-specification>
</organisational-specification>
