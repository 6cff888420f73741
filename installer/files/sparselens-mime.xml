<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-sparselens-project">
    <comment>Sparselens project</comment>
    <sub-class-of type="application/vnd.sqlite3"/>
    <icon name="sparselens"/>
    <glob pattern="*.slens"/>
  </mime-type>
</mime-info>
