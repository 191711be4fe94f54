// A library that loads on first use can work in the source and fail in a bundle, which may give its exports another shape.
import path from 'node:path'
import { globSync } from 'tinyglobby'
import { expect, test } from 'vitest'
import { readJson, readText, repoRoot } from '../support/files.js'

const LAZY_IMPORT = /(?<!typeof )\bimport\(\s*'((?:@[^/']+\/)?[^/']+)([^']*)'/g
const { dependencies, devDependencies } = readJson(repoRoot, 'package.json')
const libraries = new Set(Object.keys({ ...dependencies, ...devDependencies }))

const filesMatching = (pattern, ignore = []) => globSync(pattern, { cwd: repoRoot, ignore })

function findLazyImports(file) {
  const imports = [...readText(repoRoot, file).matchAll(LAZY_IMPORT)].filter(([, name]) => libraries.has(name))
  return imports.map(([, name, subpath]) => `${name}${subpath} in ${path.basename(file)}`)
}

test('each import() of a library is named in the title of a test of the packed commands', () => {
  const found = filesMatching('packages/*/src/**/*.{ts,tsx}', ['**/*.{test,d}.ts']).flatMap(findLazyImports)
  const named = filesMatching('test/e2e/first-use-*.test.ts')
    .flatMap((file) => readText(repoRoot, file).match(/^ *test\(.*/gm))
    .flatMap((title) => title.match(/\S+ in [\w-]+\.tsx?/g) ?? [])
  expect(found).toContain('any-ascii in romanise.ts')
  expect(new Set(named), 'test/e2e/first-use-*.test.ts must have a case for each').toEqual(new Set(found))
})
