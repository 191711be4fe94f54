import { build } from 'esbuild'
import xCli from 'unplugin-x-cli/esbuild'

const bundle = (entry, options) =>
  build({
    entryPoints: [entry],
    bundle: true,
    format: 'esm',
    plugins: [xCli({ name: 'notes', openapi: 'openapi.yaml', toolNames: { from: 'operationId' } })],
    ...options,
  })

await bundle('src/server.ts', { outdir: 'dist/node', platform: 'node', packages: 'external' })
await bundle('src/worker.ts', { outdir: 'dist/worker', platform: 'browser', conditions: ['workerd'] })
