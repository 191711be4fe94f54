// NestJS. Its Swagger plugin runs only in Nest's own build, so the document is read from the compiled app.
import fs from 'node:fs'
import path from 'node:path'
import { InputError } from '@x-cli/util'
import { type DocumentPlan, type Edit, jsonEdit, jsonIn, newFile, quoted, textIn } from '../plan.js'
import { type Manifest, scriptsIn, titleOf } from '../project.js'
import { callsOf, dependenciesOf, statementsOf, textOf } from '../syntax.js'

const SWAGGER = '@nestjs/swagger'

interface NestCli {
  sourceRoot: string
  entryFile: string
  compilerOptions: {
    builder?: string | { type: string }
    webpack?: boolean
    typeCheck?: boolean
    plugins?: (string | { name: string })[]
  }
}

export async function nestDocument(root: string, manifest: Manifest): Promise<DocumentPlan> {
  const { sourceRoot = 'src', entryFile = 'main', compilerOptions = {} } = jsonIn<NestCli>(root, 'nest-cli.json')
  const { builder = compilerOptions.webpack ? 'webpack' : 'tsc', plugins = [], typeCheck } = compilerOptions
  const builderName = typeof builder === 'string' ? builder : builder.type
  const hasPlugin = plugins.some((plugin) => (typeof plugin === 'string' ? plugin : plugin.name).startsWith(SWAGGER))
  const inSource = (name: string): string => path.posix.join(sourceRoot, `${name}.ts`)
  const exists = (name: string): boolean => fs.existsSync(path.join(root, inSource(name)))
  const main = textIn(root, inSource(entryFile))
  const edits: Edit[] = []

  // Under SWC the plugin writes a file while types are checked, and the check needs that file.
  const loadsMetadata = builderName === 'swc' && hasPlugin && (!!typeCheck || exists('metadata'))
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

  const describesFields = (await scriptsIn(root)).some(({ text }) => text.includes('@ApiProperty'))
  if (builderName === 'tsc' && !hasPlugin && !describesFields) {
    edits.push(jsonEdit(root, 'nest-cli.json', ['compilerOptions', 'plugins'], [...plugins, SWAGGER]))
  }
  const port = /\.listen\([^)]*?\b(\d{2,5})\b/.exec(main)?.[1] ?? 3000
  return {
    // A bundling builder keeps only the entry file.
    openapi: ['tsc', 'swc'].includes(builderName)
      ? `${compiledFolder(root, manifest, entryFile)}/openapi.js`
      : inSource('openapi'),
    title: /\.setTitle\(\s*['"`](.+?)['"`]/.exec(module)?.[1],
    baseUrl: module.includes('.addServer(') ? undefined : `http://localhost:${port}`,
    edits,
  }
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
  const settings =
    documentArguments.map((node) => textOf(node, main)).join(', ') ||
    (builder ?? `new DocumentBuilder().setTitle(${quoted(title)}).build()`)
  const steps = [
    '// A preview makes no provider, so the build needs no database.',
    `const ${app} = await NestFactory.create(${textOf(appModule, main)}, { preview: true, abortOnError: false, logger: false })`,
    ...variables,
    ...routing.map((call) => textOf(call, main)),
    ...(loadsMetadata ? ['await SwaggerModule.loadPluginMetadata(metadata)'] : []),
    `return SwaggerModule.createDocument(${app}, ${settings})`,
  ]
  const usesBuilder = steps.some((step) => step.includes('DocumentBuilder'))
  return [
    "import { NestFactory } from '@nestjs/core'",
    `import { ${usesBuilder ? 'DocumentBuilder, ' : ''}SwaggerModule } from '${SWAGGER}'`,
    ...imports,
    ...(loadsMetadata ? [`import metadata from './metadata${type === 'module' ? '.js' : ''}'`] : []),
    '',
    '// x-cli makes the skills from this. Keep its prefix and versioning the same as in the entry file.',
    'export default async function openapi() {',
    ...steps.map((step) => `  ${step}`),
    '}\n',
  ].join('\n')
}
