import { generateOpenApiDocument } from 'trpc-to-openapi'
import { checkProcedures } from 'unplugin-x-cli/frameworks'
import { appRouter } from './router.js'

const document = generateOpenApiDocument(appRouter, {
  title: 'Notes',
  version: '1',
  baseUrl: 'http://127.0.0.1:3000/api',
})

export default checkProcedures(document, appRouter)
