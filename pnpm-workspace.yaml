packages:
  - packages/*
  - playground
  - examples/*

allowBuilds:
  esbuild: false

# The plugin's skill is for its users' agents: do not link it into this repository.
permissions:
  unplugin-x-cli:
    skills: false
