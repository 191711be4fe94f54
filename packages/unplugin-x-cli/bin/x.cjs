#!/usr/bin/env node
// Loading modules would be a third of a small build, so the commands that build also come as one CommonJS file.
if (['emit', 'parse'].includes(process.argv[2])) require('../dist/x-build.cjs')
else import('../dist/x.js')
