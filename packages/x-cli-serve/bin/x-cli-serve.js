#!/usr/bin/env node
// The same program twice: one file starts quickly, and the other has source maps.
await import(process.sourceMapsEnabled ? '../dist/main.js' : '../dist/x-cli-serve.mjs')
