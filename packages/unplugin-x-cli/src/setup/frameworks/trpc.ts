// tRPC: trpc-to-openapi describes the annotated procedures, and serves them as REST routes.
import path from 'node:path'
import { InputError } from '@x-cli/util'
import { ANNOTATE_PROCEDURE } from '../../documents/trpc.js'
import { type DocumentPlan, newModule, quoted } from '../plan.js'
import {
  findPort,
  findTitle,
  listMissingPackages,
  type Manifest,
  type Script,
  scriptsIn,
  startsServer,
  titleOf,
} from '../project.js'
import { dependenciesOf, findArguments, statementsOf, textOf } from '../syntax.js'

const ROUTER = /\bexport\s+const\s+(\w+)(?:\s*:[^=]+)?\s*=\s*(?:\w+\.)?(?:router|create\w*Router|mergeRouters)\(/g
const OPTIONS = '{ router, createContext }'
const TYPE_META = 'So that the types check, write initTRPC.meta<OpenApiMeta>(), with that type from trpc-to-openapi.'
/** By tRPC's own adapter, how the REST routes are served beside it. */
const MOUNTS = {
  express: `app.use('/api', createOpenApiExpressMiddleware(${OPTIONS}))`,
  fastify: "app.register(fastifyTRPCOpenApiPlugin, { basePath: '/api', router, createContext })",
  fetch: "createOpenApiFetchHandler({ endpoint: '/api', req, router, createContext }), for each method of /api/*",
  next: `export default createOpenApiNextHandler(${OPTIONS}), in pages/api/[...trpc].ts`,
  standalone: `createOpenApiHttpHandler(${OPTIONS}), for each request below /api, with that prefix cut off`,
}

interface Settings {
  file: string
  imports: string[]
  variables: string[]
  options: string
}

export async function trpcDocument(root: string, manifest: Manifest): Promise<DocumentPlan | undefined> {
  const scripts = await scriptsIn(root)
  const mentions = (pattern: RegExp): boolean => scripts.some(({ text }) => pattern.test(text))
  const routers = scripts.flatMap((script) =>
    [...script.text.matchAll(ROUTER)].map(([, name = '']) => ({ ...script, name })),
  )
  // A client depends on @trpc/server too.
  if (!mentions(/\binitTRPC\b/)) return undefined
  // The others are routers that this one holds. A client needs the type of the root.
  const router =
    routers.find(({ name }) => mentions(new RegExp(`\\btype\\s+(App|Root)Router\\s*=\\s*typeof\\s+${name}\\b`))) ??
    routers.find(({ name }) => /^(app|root)Router$/.test(name)) ??
    (routers.length === 1 ? routers[0] : undefined)
  if (!router || startsServer(router.text)) {
    throw new InputError(
      'Export the root tRPC router as appRouter, from a file that starts no server, since the build will load it. Or name the document: x init <openapi>',
    )
  }
  const port = findPort(scripts.map(({ text }) => text).join('\n'))
  const { file, imports, variables, options } = scripts.map(copyOptions).find(Boolean) ?? {
    file: router.file,
    imports: [],
    variables: [],
    options: `{\n  title: ${quoted(titleOf(manifest, root))},\n  version: '1',\n  baseUrl: 'http://localhost:${port}/api',\n}`,
  }
  const routerPath = path.posix.relative(path.posix.dirname(file), router.file).replace(/\.(m?)tsx?$/, '.$1js')
  const lines = [
    "import { generateOpenApiDocument } from 'trpc-to-openapi'",
    "import { checkProcedures } from 'unplugin-x-cli/frameworks'",
    ...imports,
    `import { ${router.name} } from '${routerPath.startsWith('../') ? '' : './'}${routerPath}'`,
    '',
    "// x-cli makes the skills from this. Keep baseUrl at the place where the server has trpc-to-openapi's handler.",
    ...variables,
    `const document = generateOpenApiDocument(${router.name}, ${options})`,
    '',
    `export default checkProcedures(document, ${router.name})\n`,
  ].join('\n')
  const module = newModule(root, file, path.extname(file).replace(/x$/, ''), lines)
  const [, mount = MOUNTS.standalone] =
    Object.entries(MOUNTS).find(([adapter]) => mentions(new RegExp(`@trpc/server/adapters/${adapter}\\b`))) ?? []
  const isServed = mentions(/\b(createOpenApi\w+(Handler|Middleware)|fastifyTRPCOpenApiPlugin)\b/)
  return {
    ...module,
    title: findTitle(lines) ?? '',
    tasks: [
      ...listMissingPackages(manifest, ['trpc-to-openapi', 'zod-openapi@5']),
      ...(/\.m?tsx?$/.test(router.file) && !mentions(/\bOpenApiMeta\b/) ? [TYPE_META] : []),
      `${ANNOTATE_PROCEDURE} Only those become tools, and each build names the others.`,
      isServed
        ? `Check that baseUrl in ${module.openapi} is where your server has trpc-to-openapi's handler.`
        : `Serve the routes, behind the same guards as your tRPC endpoint, or every call gets a 404. From trpc-to-openapi: ${mount}`,
    ],
  }
}

/** The options that a script gives the generator already. They hold the base URL and the way to log in. */
function copyOptions({ file, text }: Script): Settings | undefined {
  const body = text.includes('generateOpenApiDocument') ? statementsOf(text) : []
  const [, given] = findArguments(body, 'generateOpenApiDocument')
  return given && { file, ...dependenciesOf([given], body, text, []), options: textOf(given, text) }
}
