<?xml version="1.0" encoding="UTF-8"?>
<manifest identifier="manifest-{{ id }}"
  xmlns="http://www.imsglobal.org/xsd/imsccv1p1/imscp_v1p1"
  xmlns:lomimscc="http://ltsc.ieee.org/xsd/imsccv1p1/LOM/manifest"
  xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
  xsi:schemaLocation="http://www.imsglobal.org/xsd/imsccv1p1/imscp_v1p1 http://www.imsglobal.org/profile/cc/ccv1p1/ccv1p1_imscp_v1p2_v1p0.xsd http://ltsc.ieee.org/xsd/imsccv1p1/LOM/manifest http://www.imsglobal.org/profile/cc/ccv1p1/LOM/ccv1p1_lommanifest_v1p0.xsd">
  <metadata>
    <schema>IMS Common Cartridge</schema>
    <schemaversion>1.1.0</schemaversion>
    <lomimscc:lom>
      <lomimscc:general>
        <lomimscc:title><lomimscc:string>{{ collection }}</lomimscc:string></lomimscc:title>
      </lomimscc:general>
    </lomimscc:lom>
  </metadata>
  <organizations>
    <organization identifier="organization-{{ id }}" structure="rooted-hierarchy">
      <item identifier="root-{{ id }}">
        {% for unit in units %}
        <item identifier="module-{{ unit.id }}">
          <title>{{ unit.book ~ ": " if has_books and unit.book not in ("", unit.title) }}{{ unit.title }}</title>
          {% for page in unit.pages %}
          <item identifier="item-{{ page.id }}" identifierref="page-{{ page.id }}"><title>{{ page.title }}</title></item>
          {% endfor %}
        </item>
        {% endfor %}
      </item>
    </organization>
  </organizations>
  <resources>
    {% for unit in units %}
    {% for page in unit.pages %}
    <resource identifier="page-{{ page.id }}" type="webcontent" href="pages/{{ page.file }}"><file href="pages/{{ page.file }}"/></resource>
    {% endfor %}
    {% endfor %}
  </resources>
</manifest>
