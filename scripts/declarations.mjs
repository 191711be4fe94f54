// Gives each public package the declarations that its entries reach, those of private packages included.
import { execFile } from 'node:child_process'
import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import { promisify } from 'node:util'

const { paths } = JSON.parse(fs.readFileSync(new URL('../tsconfig.json', import.meta.url), 'utf8')).compilerOptions

/** The file that an import names, relative to packages/ and without extension; undefined for a library. */
function importedModule(specifier, importer) {
  if (specifier.startsWith('.')) return path.join(path.dirname(importer), specifier.replace(/\.js$/, ''))
  if (paths[specifier]) return path.relative('packages', paths[specifier][0]).replace(/\.ts$/, '')
  const alias = Object.keys(paths).find(
    (pattern) => pattern.endsWith('*') && specifier.startsWith(pattern.slice(0, -1)),
  )
  return alias && path.relative('packages', paths[alias][0].replace('*.ts', specifier.slice(alias.length - 1)))
}

/** The module behind a package's entry that exports a name, so that the rest of the package is left out. */
function definingModule(entry, name, read) {
  for (const [, names, specifier] of read(entry).matchAll(/^export (?:type )?(\*|\{[^}]*\}) from '(\.[^']+)'/gm)) {
    const module = importedModule(specifier, entry)
    const exported = new RegExp(`^export (?:declare )?(?:\\w+ ${name}\\b|(?:type )?\\{[^}]*\\b${name}\\b)`, 'm')
    if (exported.test(names === '*' ? read(module) : `export ${names}`) && !names.includes(` as ${name}`))
      return names === '*' ? definingModule(module, name, read) : module
  }
  return entry
}

const specifierOf = (target, importer) =>
  `./${path.relative(path.dirname(importer), target).replaceAll(path.sep, '/')}.js`

/** Splits each import from a private package's entry into one for each name, from the module that has it. */
const pastEntries = (module, read) =>
  read(module).replace(/^((?:im|ex)port (?:type )?)\{([^}]*)\} from '(@x-cli\/[\w/]+)';/gm, (_, start, names, entry) =>
    (names.match(/[^,\s][^,]*/g) ?? [])
      .map((name) => {
        const target = definingModule(importedModule(entry, module), /^(?:type )?(\w+)/.exec(name)[1], read)
        return `${start}{ ${name.trim()} } from '${specifierOf(target, module)}';`
      })
      .join('\n'),
  )

function copyReachable(entries, from, to) {
  const reached = new Set(entries.map((file) => path.relative('packages', file).replace(/\.ts$/, '')))
  const read = (module) => fs.readFileSync(path.join(from, `${module}.d.ts`), 'utf8')
  for (const module of reached) {
    const text = pastEntries(module, read)
    const relinked = text.replace(/(?<=(?:^[}a-z].* from |import\()['"])[^'"]+/gm, (specifier) => {
      const target = importedModule(specifier, module)
      if (!target) return specifier
      reached.add(target)
      return specifierOf(target, module)
    })
    fs.mkdirSync(path.dirname(path.join(to, module)), { recursive: true })
    fs.writeFileSync(path.join(to, `${module}.d.ts`), relinked)
  }
}

export async function writeDeclarations(packages) {
  const all = fs.mkdtempSync(path.join(os.tmpdir(), 'x-cli-types-'))
  try {
    const flags = '--noEmit false --noCheck --declaration --emitDeclarationOnly --rootDir packages'.split(' ')
    await promisify(execFile)(process.execPath, ['node_modules/typescript/bin/tsc', ...flags, '--outDir', all])
    for (const { name, entries } of packages) copyReachable(entries, all, `packages/${name}/dist/types`)
  } finally {
    fs.rmSync(all, { recursive: true, force: true })
  }
}
