// The config file that `x init` writes, and the module that a framework's document comes from.
import fs from 'node:fs'
import path from 'node:path'
import { compile, romaniserFor, skillName } from '@x-cli/compiler'
import { InputError } from '@x-cli/util'
import { expressDocument } from './frameworks/express.js'
import { graphqlDocument, namesGraphql } from './frameworks/graphql.js'
import { honoDocument } from './frameworks/hono.js'
import { ignoreOutDir, NEST_OUT_DIR, nestDocument } from './frameworks/nest.js'
import { trpcDocument } from './frameworks/trpc.js'
import { type DocumentPlan, type Edit, newFile, quoted } from './plan.js'
import { type Bundler, dependsOn, findDocumentModules, findSources, type Manifest } from './project.js'

const MAX_NAME_LENGTH = 32
/** Nest and Express are last, since they are often there only to serve one of the others. */
const FRAMEWORKS = [
  { name: '@hono/zod-openapi', plan: honoDocument },
  { name: '@trpc/server', generator: 'trpc-to-openapi', plan: trpcDocument },
  { plan: graphqlDocument },
  { name: '@nestjs/cli', generator: '@nestjs/swagger', plan: nestDocument },
  { name: 'express', generator: 'swagger-jsdoc', plan: expressDocument },
]

interface Project {
  root: string
  manifest: Manifest
  bundler: Bundler | undefined
}

/** `others` are the documents that were passed over. */
export async function configEdits(
  project: Project,
  named: string | undefined,
): Promise<{ edits: Edit[]; openapi?: string; others: string[]; tasks: string[] }> {
  const { root, bundler } = project
  const { openapi: files, workflows, cliTools } = await findSources(root)
  const plan = named ? await planNamed(project, named) : await findDocument(project, files)
  if (!plan && cliTools.length === 0)
    throw new InputError(
      'No OpenAPI document was found here, nor a GraphQL schema. Name its file, URL or module: x init <openapi>',
    )
  const title = plan?.openapi && (plan.title ?? (await compile({ openapi: plan.openapi }, root)).ir?.title)
  const options = {
    name: plan?.name ? skillName(plan.name) : await readableName(title ?? ''),
    openapi: plan?.openapi,
    graphql: plan?.graphql,
    baseUrl: plan?.baseUrl,
    watch: plan?.watch,
    workflows,
    cliTools,
    outDir: bundler?.name === 'nest' ? NEST_OUT_DIR : undefined,
  }
  const fields = Object.entries(options).flatMap(([option, value]) => {
    const texts = [value ?? []].flat().map(quoted)
    return texts.length === 0 ? [] : `  ${option}: ${texts.length > 1 ? `[${texts.join(', ')}]` : texts},\n`
  })
  const config = `export default {\n${fields.join('')}  lean: true,\n  writes: { confirmAfter: 25 },\n}`
  // tsc would compile a TypeScript file in the root too, and so move dist/main.js to dist/src/main.js.
  const mayBeCompiled =
    fs.existsSync(path.join(root, 'tsconfig.json')) && !['vite', 'next'].includes(bundler?.name ?? '')
  const edit = mayBeCompiled
    ? newFile(root, 'x-cli.config.mjs', `/** @type {import('unplugin-x-cli/config').Config} */\n${config}\n`)
    : newFile(
        root,
        'x-cli.config.ts',
        `import type { Config } from 'unplugin-x-cli/config'\n\n${config} satisfies Config\n`,
      )
  return {
    edits: [...(plan?.edits ?? []), edit, ...(options.outDir ? ignoreOutDir(root) : [])],
    openapi: plan?.openapi,
    tasks: plan?.tasks ?? [],
    others: named ? [] : files.filter((file) => file !== plan?.openapi),
  }
}

const planNamed = async ({ root, manifest }: Project, named: string): Promise<DocumentPlan | undefined> =>
  namesGraphql(root, named) ? graphqlDocument(root, manifest, named) : { openapi: named, edits: [] }

/** Where the project has a generator, a document on disk is a snapshot of the code's, so the code comes first. */
async function findDocument({ root, manifest }: Project, files: string[]): Promise<DocumentPlan | undefined> {
  const frameworks = FRAMEWORKS.filter(({ name }) => !name || dependsOn(manifest, name))
  async function planFirst(candidates: typeof FRAMEWORKS): Promise<DocumentPlan | undefined> {
    for (const { plan } of candidates) {
      const planned = await plan(root, manifest)
      if (planned) return planned
    }
    return undefined
  }
  const generated = await planFirst(frameworks.filter(({ generator }) => generator && dependsOn(manifest, generator)))
  if (generated) return generated
  const openapi = files[0] ?? (await findDocumentModules(root))[0]
  return openapi ? { openapi, edits: [] } : planFirst(frameworks)
}

/** The default name drops the words of any script but Latin, and may end up a hash. */
async function readableName(title: string): Promise<string | undefined> {
  if (!/(?!\p{Script=Latin})\p{L}/u.test(title)) return undefined
  const name = skillName((await romaniserFor([title]))(title))
  return name.length > MAX_NAME_LENGTH ? name.slice(0, MAX_NAME_LENGTH + 1).replace(/-[^-]*$/, '') : name
}
