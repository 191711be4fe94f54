import xCli from 'unplugin-x-cli/vite'
import { defineConfig } from 'vite'

export default defineConfig({
  build: { ssr: 'src/server.ts' },
  plugins: [xCli({ openapi: 'src/openapi.ts', toolNames: { from: 'operationId' } })],
})
