packages:
  - packages/*
  - playground
  - examples/*

allowBuilds:
  esbuild: false
