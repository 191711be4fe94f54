import path from 'node:path'
import xCli from 'unplugin-x-cli/vite'
import { defineConfig } from 'vite'

export default defineConfig({
  plugins: [xCli({ openapi: 'src/openapi.ts', lean: true })],
  resolve: { alias: { '@': path.join(import.meta.dirname, 'src') } },
  define: { __VERSION__: JSON.stringify('1.4.0') },
  build: { ssr: 'src/server.ts' },
})
