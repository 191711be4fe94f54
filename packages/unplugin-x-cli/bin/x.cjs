#!/usr/bin/env node
// Loading modules would be a third of a small build, so the commands that build have a quicker way in, without source maps.
if (['emit', 'parse'].includes(process.argv[2]) && !process.sourceMapsEnabled) require('../dist/quick-start.cjs')
else import('../dist/x.js')
