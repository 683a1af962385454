<organisational-specification id="test" os-version="1.1">
  <structural-specification>
    <role-definitions>
      <role id="member"/>
      <role id="chair"><extends role="member"/></role>
      <role id="clerk"><extends role="member"/></role>
      <role id="auditor"/>
    </role-definitions>
    <group-specification id="committee">
      <roles>
        <role id="chair" min="1" max="1"/><role id="clerk"/><role id="member"/><role id="auditor"/>
      </roles>
      <subgroups>
        <group-specification id="crew" min="1" max="1">
          <roles><role id="hand" min="1"/></roles>
        </group-specification>
      </subgroups>
      <formation-constraints><compatibility from="member" to="member"/></formation-constraints>
    </group-specification>
  </structural-specification>
  <functional-specification>
    <scheme id="season">
      <goal id="sweep"/>
      <mission id="cleaning" min="1"><goal id="sweep"/></mission>
    </scheme>
  </functional-specification>
  <normative-specification>
    <norm id="n" type="permission" role="hand" mission="season.cleaning"/>
  </normative-specification>
</organisational-specification>
