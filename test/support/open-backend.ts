import path from 'node:path'
import { Backend } from '@x-cli/runtime/execute/http'
import { resolveOptions } from '@x-cli/serve/platform/options'
import { onTestFinished } from 'vitest'
import { documentWith, irOf } from './compile.js'
import { scratch } from './files.js'

const responses = { 200: { description: 'Done' } }
const file = { type: 'string', format: 'binary' }
const taking = (type, schema) => ({ requestBody: { content: { [type]: { schema } } }, responses })

const PATHS = {
  '/things': {
    get: { operationId: 'list', responses },
    post: { operationId: 'create', ...taking('application/json', {}) },
    put: { operationId: 'replace', ...taking('application/json', {}) },
  },
  '/files': {
    put: { operationId: 'putBytes', ...taking('application/octet-stream', file) },
    post: {
      operationId: 'postForm',
      ...taking('multipart/form-data', { properties: { file, more: { type: 'array', items: file } } }),
    },
    patch: { operationId: 'patchJson', ...taking('application/json', { properties: { file, data: {} } }) },
  },
}

/**
 * The runtime's backend for a small API named "test-api". `auth` is the text of an auth file, and `document` adds to
 * the document. `send(operationId, parts, context)` makes a call.
 */
export async function openBackend({ auth, document, ...options } = {}) {
  const ir = await irOf(documentWith(PATHS, document))
  const authFile = auth === undefined ? undefined : path.join(scratch({ 'auth.yaml': auth }), 'auth.yaml')
  const resolved = await resolveOptions({ authFile, ...options })
  const backend = new Backend(ir, resolved)
  onTestFinished(resolved.platform.network.close)
  await backend.authenticator()
  const endpoint = (name) => Object.values(ir.endpoints).find(({ operation_id }) => operation_id === name)
  return {
    ir,
    backend,
    endpoint,
    send: (name = 'list', parts = {}, context = {}) => backend.send(endpoint(name), parts, context),
  }
}

/** The error that a call ends in. */
export const failureOf = (call) =>
  call.then(
    (reply) => Promise.reject(new Error(`Expected a failure, but got ${JSON.stringify(reply)}`)),
    (error) => error,
  )
