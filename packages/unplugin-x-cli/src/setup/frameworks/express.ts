// Express: swagger-jsdoc makes the document from the comments above the routes, so the build never loads the app.
import { ANNOTATE_ROUTE, findRoutes } from '../../documents/express.js'
import { type DocumentPlan, newModule, quoted } from '../plan.js'
import { findPort, findTitle, listMissingPackages, type Manifest, type Script, scriptsIn, titleOf } from '../project.js'
import { dependenciesOf, descendants, findArguments, isNamed, statementsOf, textOf } from '../syntax.js'

const GENERATOR = /(\w+)(?:\s+from\s*|\s*=\s*require\()['"]swagger-jsdoc['"]/
const SCRIPTS = '*.{js,cjs,mjs,ts,cts,mts}'
const SAMPLE = `/**
 * @openapi
 * /books:
 *   get:
 *     operationId: listBooks
 *     summary: List the books
 *     responses:
 *       200: { description: The books }
 */`

interface Settings {
  file: string
  imports: string[]
  lines: string[]
  /** Those of `apis` that are written out. */
  apis: string[]
}

export async function expressDocument(root: string, manifest: Manifest): Promise<DocumentPlan | undefined> {
  const scripts = await scriptsIn(root)
  const files = scripts.filter(({ file, text }) => findRoutes(file, text).length > 0).map(({ file }) => file)
  if (files.length === 0) return undefined
  // A whole folder, so that a file of routes that is added later counts too.
  const routeFiles = [
    ...new Set(files.map((file) => (file.includes('/') ? `${file.split('/')[0]}/**/${SCRIPTS}` : file))),
  ]
  const own = scripts.map(copyOptions).find(Boolean)
  const title = findTitle(own?.lines.join() ?? '') ?? titleOf(manifest, root)
  const { imports = [], lines: options = writeOptions(title, routeFiles), file = 'package.json' } = own ?? {}
  // A team's own `apis` may name only the files that it has annotated.
  const checked = own ? `[...options.apis, ${routeFiles.map(quoted).join(', ')}]` : 'options.apis'
  const lines = [
    "import swaggerJsdoc from 'swagger-jsdoc'",
    "import { checkRoutes } from 'unplugin-x-cli/frameworks'",
    ...imports,
    '',
    '// x-cli makes the skills from this. List each file that has routes in `apis`.',
    ...options,
    '',
    `export default checkRoutes(swaggerJsdoc({ ...options, failOnErrors: true }), ${checked})\n`,
  ].join('\n')
  const port = findPort(scripts.map(({ text }) => text).join('\n'))
  return {
    ...newModule(root, file, file.endsWith('ts') ? '.ts' : '.mjs', lines),
    title,
    baseUrl: /\b(servers|host|basePath):/.test(lines) ? undefined : `http://localhost:${port}`,
    watch: [...routeFiles, ...(own?.apis ?? [])],
    tasks: [
      ...listMissingPackages(manifest, ['swagger-jsdoc']),
      `${ANNOTATE_ROUTE} Only those become tools, and each build names the others.${own ? '' : `\n${SAMPLE}`}`,
    ],
  }
}

const writeOptions = (title: string, apis: string[]): string[] => [
  'const options = {',
  `  definition: { openapi: '3.1.0', info: { title: ${quoted(title)}, version: '1' } },`,
  `  apis: [${apis.map(quoted).join(', ')}],`,
  '}',
]

/** The options that a script gives swagger-jsdoc, for a module beside it. They hold the servers and the way to log in. */
function copyOptions({ file, text }: Script): Settings | undefined {
  const name = GENERATOR.exec(text)?.[1]
  const body = name ? statementsOf(text) : []
  const [given] = findArguments(body, name ?? '')
  if (!given) return undefined
  const { imports, variables } = dependenciesOf([given], body, text, [])
  const options = isNamed(given, 'options') ? [] : [`const options = ${textOf(given, text)}`]
  const apis = descendants(body)
    .flatMap((node) => (node.type === 'ObjectProperty' && isNamed(node.key, 'apis') ? node.value : []))
    .flatMap((list) => (list.type === 'ArrayExpression' ? list.elements : []))
    .flatMap((item) => (item?.type === 'StringLiteral' ? item.value : []))
  return { file, imports, lines: [...variables, ...options], apis }
}
