// NestJS. Its Swagger plugin runs only in Nest's own build, so the document is read from the compiled app.
import fs from 'node:fs'
import path from 'node:path'
import { InputError } from '@x-cli/util'
import { type DocumentPlan, type Edit, jsonEdit, jsonIn, newFile, quoted, textIn } from '../plan.js'
import { findPort, listMissingPackages, type Manifest, scriptsIn, titleOf } from '../project.js'
import { callsOf, dependenciesOf, statementsOf, textOf } from '../syntax.js'
import { openUserFile } from '../user-file.js'

const SWAGGER = '@nestjs/swagger'
/** `nest start` erases `dist`, and an installed server runs from the skill's folder. */
export const NEST_OUT_DIR = '.x-cli/skills'

interface NestCli {
  sourceRoot: string
  entryFile: string
  compilerOptions: {
    builder?: string | { type: string }
    webpack?: boolean
    typeCheck?: boolean
    plugins?: (string | { name: string; options?: { introspectComments?: boolean } })[]
  }
}

export async function nestDocument(root: string, manifest: Manifest): Promise<DocumentPlan> {
  const { sourceRoot = 'src', entryFile = 'main', compilerOptions = {} } = jsonIn<NestCli>(root, 'nest-cli.json')
  const { builder = compilerOptions.webpack ? 'webpack' : 'tsc', plugins = [], typeCheck } = compilerOptions
  const builderName = typeof builder === 'string' ? builder : builder.type
  const listed = plugins.map((plugin) => (typeof plugin === 'string' ? { name: plugin } : plugin))
  const plugin = listed.find(({ name }) => name.startsWith(SWAGGER))
  const inSource = (name: string): string => path.posix.join(sourceRoot, `${name}.ts`)
  const exists = (name: string): boolean => fs.existsSync(path.join(root, inSource(name)))
  const main = textIn(root, inSource(entryFile))
  const edits: Edit[] = []

  // Under SWC the plugin writes a file while types are checked, and the check needs that file.
  const loadsMetadata = builderName === 'swc' && !!plugin && (!!typeCheck || exists('metadata'))
  if (loadsMetadata && !exists('metadata'))
    edits.push(newFile(root, inSource('metadata'), 'export default async () => ({})\n'))
  const module = exists('openapi')
    ? textIn(root, inSource('openapi'))
    : moduleText(main, titleOf(manifest, root), loadsMetadata, manifest)
  if (!exists('openapi')) edits.push(newFile(root, inSource('openapi'), module))
  else if (!module.includes('export default'))
    throw new InputError(
      `${inSource('openapi')} must export the document by default. Or name another: x init <openapi>`,
    )

  if (plugin ? plugin.options?.introspectComments === undefined : builderName === 'tsc') {
    // A team that describes its fields by hand has chosen which to show, so the plugin reads only its controllers.
    const skipsFields = !plugin && (await scriptsIn(root)).some(({ text }) => text.includes('@ApiProperty'))
    const options = { ...plugin?.options, introspectComments: true, ...(skipsFields && { dtoFileNameSuffix: [] }) }
    const entry = { name: plugin?.name ?? SWAGGER, options }
    const all = plugin ? plugins.with(listed.indexOf(plugin), entry) : [...plugins, entry]
    edits.push(jsonEdit(root, 'nest-cli.json', ['compilerOptions', 'plugins'], all))
  }
  return {
    // A bundling builder keeps only the entry file.
    openapi: ['tsc', 'swc'].includes(builderName)
      ? `${compiledFolder(root, manifest, entryFile)}/openapi.js`
      : inSource('openapi'),
    title: /\.setTitle\(\s*['"`](.+?)['"`]/.exec(module)?.[1],
    baseUrl: module.includes('.addServer(') ? undefined : `http://localhost:${findPort(main)}`,
    edits,
    tasks: listMissingPackages(manifest, [SWAGGER + nestMajor(manifest)]),
  }
}

/** The Swagger module's major version must be Nest's own, from Nest 11 on. Nest 10 takes version 8. */
function nestMajor({ dependencies }: Manifest): string {
  const major = /\d+/.exec(dependencies?.['@nestjs/core'] ?? '')?.[0]
  return major ? `@${major === '10' ? 8 : major}` : ''
}

export function ignoreOutDir(root: string): Edit[] {
  const { text, save } = openUserFile(path.join(root, '.gitignore'))
  if (text === '' || text.includes(NEST_OUT_DIR)) return []
  const eol = text.includes('\r\n') ? '\r\n' : '\n'
  const write = (): void => save(`${text}${text.endsWith('\n') ? '' : eol}/${NEST_OUT_DIR}${eol}`)
  return [{ place: '.gitignore', lines: `/${NEST_OUT_DIR}\n`, write }]
}

export function nestBuildEdits(root: string, { scripts = {} }: Manifest): Edit[] {
  if (Object.values(scripts).some((script) => /\bx emit\b/.test(script))) return []
  return [jsonEdit(root, 'package.json', ['scripts', 'build'], `${scripts.build ?? 'nest build'} && x emit`)]
}

/** A TypeScript file outside the source folder makes it `dist/src`. */
function compiledFolder(root: string, { scripts = {} }: Manifest, entryFile: string): string {
  const started = /\bnode\b.*?(\S+)\/[\w-]+(?:\.js)?$/.exec(scripts['start:prod'] ?? '')?.[1] ?? 'dist'
  const folders = [started, 'dist', 'dist/src']
  return path.posix.normalize(
    folders.find((folder) => fs.existsSync(path.join(root, folder, `${entryFile}.js`))) ?? started,
  )
}

/** Whatever the entry file does to routes and to the document is copied, or the skill would call the wrong paths. */
function moduleText(main: string, title: string, loadsMetadata: boolean, { type }: Manifest): string {
  const body = statementsOf(main)
  const creation = callsOf(body, 'create').find((call) => textOf(call, main).startsWith('NestFactory'))
  const [appModule] = creation?.arguments ?? []
  if (!appModule) {
    throw new InputError(
      "NestFactory.create was not found in Nest's entry file. Name the document's module: x init <openapi>",
    )
  }
  const app = /(\w+)(?:\s*:[^=]+)?\s*=\s*await\s+NestFactory\b/.exec(main)?.[1] ?? 'app'
  const routing = callsOf(body, 'setGlobalPrefix', 'enableVersioning')
  const [, ...documentArguments] = callsOf(body, 'createDocument')[0]?.arguments ?? []
  const given = [app, 'NestFactory', 'DocumentBuilder', 'SwaggerModule']
  const { imports, variables } = dependenciesOf([appModule, ...routing, ...documentArguments], body, main, given)
  const builder = callsOf(body, 'build')
    .map((call) => textOf(call, main))
    .find((text) => text.startsWith('new DocumentBuilder'))
  const [config = builder ?? `new DocumentBuilder().setTitle(${quoted(title)}).build()`, ownOptions] =
    documentArguments.map((node) => textOf(node, main))
  const namesOperations = [ownOptions, ...variables].join().includes('operationIdFactory')
  const options = namesOperations ? ownOptions : `{ operationIdFactory${ownOptions ? `, ...${ownOptions}` : ''} }`
  const steps = [
    '// A preview makes no provider, so the build needs no database.',
    `const ${app} = await NestFactory.create(${textOf(appModule, main)}, { preview: true, abortOnError: false, logger: false })`,
    ...variables,
    ...routing.map((call) => textOf(call, main)),
    ...(loadsMetadata ? ['await SwaggerModule.loadPluginMetadata(metadata)'] : []),
    `return describeUploads(${app}, () => SwaggerModule.createDocument(${app}, ${config}, ${options}))`,
  ]
  const usesBuilder = steps.some((step) => step.includes('DocumentBuilder'))
  return [
    "import { NestFactory } from '@nestjs/core'",
    `import { ${usesBuilder ? 'DocumentBuilder, ' : ''}SwaggerModule } from '${SWAGGER}'`,
    `import { describeUploads${namesOperations ? '' : ', operationIdFactory'} } from 'unplugin-x-cli/frameworks'`,
    ...imports,
    ...(loadsMetadata ? [`import metadata from './metadata${type === 'module' ? '.js' : ''}'`] : []),
    '',
    '// x-cli makes the skills from this. Keep its prefix and versioning the same as in the entry file.',
    'export default async function openapi() {',
    ...steps.map((step) => `  ${step}`),
    '}\n',
  ].join('\n')
}
