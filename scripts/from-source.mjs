import fs from 'node:fs'
import path from 'node:path'
import { pathToFileURL } from 'node:url'
import { build } from 'esbuild'
import { bundledImports } from './bundled-imports.mjs'
import { rawImports } from './raw-imports.mjs'

/** Imports a script that uses the private packages, which Node cannot load unbundled. Its path starts at this folder. */
export async function importFromSource(name) {
  const outfile = path.join(import.meta.dirname, `../node_modules/.cache/script-${process.pid}.mjs`)
  await build({
    entryPoints: [path.join(import.meta.dirname, name)],
    outfile,
    bundle: true,
    format: 'esm',
    platform: 'node',
    mainFields: ['module', 'main'],
    external: ['esbuild'],
    plugins: [rawImports, bundledImports],
    banner: {
      js: "import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);",
    },
  })
  return import(pathToFileURL(outfile)).finally(() => fs.rmSync(outfile))
}
