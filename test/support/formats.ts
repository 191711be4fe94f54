import { emitFormat } from '@x-cli/compiler/emit/formats'
import { documentWith } from './compile.js'

/** A format's files as text by path, and its warnings. */
export function emitted(format, ir, options = {}, workflowSources = {}) {
  const warnings = []
  const reporter = { warn: (code, message) => warnings.push({ code, message }) }
  const list = emitFormat(format, ir, {
    options,
    runtime: (name) => `// ${name}`,
    workflowSources,
    reporter,
  })
  return { list, warnings, files: Object.fromEntries(list.map(({ path, content }) => [path, String(content)])) }
}

export const ref = (name) => ({ $ref: `#/components/schemas/${name}` })
export const object = (properties, required = []) => ({ type: 'object', properties, required })

/** A document whose one operation, `POST /things`, takes this body. */
export function documentTaking(schema, schemas = {}, mediaType = 'application/json') {
  const post = { requestBody: { required: true, content: { [mediaType]: { schema } } }, responses: {} }
  return documentWith({ '/things': { post } }, { components: { schemas } })
}

export const onlyTool = (ir) => Object.values(ir.endpoints)[0]
