import { compile } from '@x-cli/compiler/compile'
import { scratch } from './files.js'

/** A whole OpenAPI document around some paths. */
export const documentWith = (paths, rest = {}) => ({
  openapi: '3.1.0',
  info: { title: 'Test API', version: '1' },
  paths,
  ...rest,
})

/** Compiles a document (an object, or the path of a file) that must have no error. `files` lie in the root. */
export async function irOf(document, options = {}, files = {}) {
  const isPath = typeof document === 'string'
  const root = scratch({ ...files, ...(document && !isPath && { 'openapi.json': document }) })
  const { ir, problems } = await compile({ openapi: isPath ? document : document && 'openapi.json', ...options }, root)
  if (!ir) throw new Error(problems.map(({ message }) => message).join('\n'))
  return ir
}
