#!/usr/bin/env node
import '../dist/x-cli-serve.mjs'
