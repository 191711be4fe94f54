// Hono with zod-openapi: a module beside the app that asks it for its document.
import path from 'node:path'
import { InputError } from '@x-cli/util'
import { type DocumentPlan, newModule, quoted } from '../plan.js'
import { findTitle, type Manifest, scriptsIn, startsServer, titleOf } from '../project.js'
import { callsOf, dependenciesOf, statementsOf, textOf } from '../syntax.js'

const APP = /\b(export\s+)?const\s+(\w+)(?:\s*:[^=]+)?\s*=\s*new\s+OpenAPIHono\b/

export async function honoDocument(root: string, manifest: Manifest): Promise<DocumentPlan> {
  const apps = (await scriptsIn(root)).filter(({ text }) => APP.test(text))
  // The others are routers that this one mounts.
  const { file, text = '' } =
    apps.find((app) => /\.doc(31)?\(/.test(app.text)) ??
    apps.find((app) => app.text.includes('.route(')) ??
    apps[0] ??
    {}
  const [, exported, name = 'app'] = APP.exec(text) ?? []
  const isDefault = new RegExp(`export\\s+default\\s+${name}\\b`).test(text)
  if (!file || !(exported || isDefault) || startsServer(text)) {
    throw new InputError(
      'Export the OpenAPIHono app from a file that starts no server, since the build will load it. Or name the document: x init <openapi>',
    )
  }
  const body = statementsOf(text)
  const [call] = callsOf(body, 'doc', 'doc31')
  const settings = call?.arguments[1]?.type === 'ObjectExpression' ? call.arguments.slice(1) : []
  const { imports, variables } = dependenciesOf(settings, body, text, [name])
  const method =
    call && settings.length > 0 && textOf(call.callee, text).endsWith('doc')
      ? 'getOpenAPIDocument'
      : 'getOpenAPI31Document'
  const given =
    settings.map((node) => textOf(node, text)).join(', ') ||
    `{ openapi: '3.1.0', info: { title: ${quoted(titleOf(manifest, root))}, version: '1' } }`
  const { name: stem, ext } = path.posix.parse(file)
  const lines = [
    ...imports,
    `import ${exported ? `{ ${name} }` : name} from './${stem}${ext.replace('ts', 'js')}'\n`,
    ...variables,
    `export default ${name}.${method}(${given})\n`,
  ].join('\n')
  return { ...newModule(root, file, ext.replace(/x$/, ''), lines), title: findTitle(given) }
}
