// A code-first module is part of an app, so it is loaded with the settings of the app's bundler.
import { isBuiltin } from 'node:module'
import path from 'node:path'

export interface ModuleAlias {
  /** A string matches a whole specifier, or its leading segments. */
  find: string | RegExp
  /** The first that resolves is taken. With none, the module is empty. */
  replacements: string[]
}

export interface ModuleSettings {
  aliases?: ModuleAlias[]
  /** Where a replacement such as `/src` starts, if the disk has no such path. */
  root?: string
  /** Code, by the name or the chain of properties that it replaces. */
  define?: Record<string, string>
  /** esbuild's loaders, by extension. */
  loaders?: Record<string, string>
}

const PROPERTY_CHAIN = /^[\p{ID_Start}$_][\p{ID_Continue}$]*(\.[\p{ID_Start}$_][\p{ID_Continue}$]*)*$/u
/** A build for browsers replaces these with stand-ins, and the module runs in Node. */
const NODE_GLOBALS = new Set(['global', 'process', 'process.env', 'Buffer'])
const LITERAL = /^("[^"\\]*"|-?\d+(\.\d+)?|true|false|null|undefined)$/

/** esbuild's `define` takes no expressions, so those become getters in a prelude, and are parsed only where they are used. */
export function definitionsOf({ define = {} }: ModuleSettings): { define: Record<string, string>; prelude: string } {
  const entries = Object.entries(define).filter(([name]) => PROPERTY_CHAIN.test(name) && !NODE_GLOBALS.has(name))
  const getters = entries.flatMap(([, code], index) =>
    LITERAL.test(code) ? [] : `get v${index}() { return eval(${JSON.stringify(`(${code})`)}) }`,
  )
  return {
    define: Object.fromEntries(
      entries.map(([name, code], index) => [name, LITERAL.test(code) ? code : `__xCliDefined.v${index}`]),
    ),
    prelude: `const __xCliDefined = { ${getters.join(', ')} };`,
  }
}

/** The specifiers to try in the place of this one, or undefined if no alias matches it. */
export function aliasedSpecifiers(specifier: string, { aliases = [], root }: ModuleSettings): string[] | undefined {
  const matches = ({ find }: ModuleAlias): boolean =>
    typeof find === 'string' ? `${specifier}/`.startsWith(find.replace(/\/?$/, '/')) : specifier.search(find) >= 0
  const alias = isBuiltin(specifier) ? undefined : aliases.find(matches)
  const { find = '', replacements } = alias ?? {}
  return replacements
    ?.map((text) => (typeof find === 'string' ? text + specifier.slice(find.length) : specifier.replace(find, text)))
    .flatMap((target) => (root && target.startsWith('/') ? [target, path.join(root, target)] : target))
}
