<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>local.sparselens.Sparselens</id>
  <name>Sparselens</name>
  <summary>Turn dense embeddings into sparse ones that you can read</summary>
  <metadata_license>CC0-1.0</metadata_license>
  <project_license>GPL-3.0-or-later</project_license>
  <description>
    <p>
      Sparselens is a workbench for research and teaching. It factorises word and image vectors into sparse,
      non-negative ones, in which each dimension is a topic that a person can name.
    </p>
    <p>
      It tests models against similarity ratings, property norms and brain data, draws concept lattices, and exports
      figures and tables for papers.
    </p>
  </description>
  <launchable type="desktop-id">sparselens.desktop</launchable>
  <provides>
    <binary>sparselens</binary>
    <mediatype>application/x-sparselens-project</mediatype>
  </provides>
  <content_rating type="oars-1.1"/>
</component>
