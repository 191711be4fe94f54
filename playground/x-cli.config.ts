import { defineConfig } from 'unplugin-x-cli/config'

export default defineConfig({
  openapi: 'openapi.yaml',
  workflows: 'workflows/*.yaml',
  cliTools: 'cli-tools.yaml',
  client: 'src/generated',
  toolNames: { from: 'operationId' },
  lean: true,
  operations: { 'method:DELETE': { confirm: true } },
  writes: { confirmAfter: 25 },
  strict: true,
  devServer: { allowCliTools: true },
})
