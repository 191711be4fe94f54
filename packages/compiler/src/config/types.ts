import type { SkillOptions } from '../options.js'

/** What `x-cli.config.ts` exports. */
export interface Config extends SkillOptions {
  /** Several APIs, one entry each. Options beside this list are the defaults of its entries. */
  skills?: SkillOptions[]
  /** Where skills go, as `<outDir>/<format>/<name>`. Default: `skills` inside the bundler's output directory. */
  outDir?: string
  /** Also write the archives of `x pack` in a build: to this folder or, if `true`, to `<outDir>/archives`. */
  pack?: boolean | string
  /** Where builds are cached, or `false` to compile each time. Default: `node_modules/.cache/x-cli`. */
  cache?: boolean | string
  /** How the Vite dev server's MCP endpoint and inspector make calls, or `false` to have neither. */
  devServer?: false | DevServerOptions
}

interface DevServerOptions {
  /** Where calls go. Default: the document's server; a relative one starts at the dev server. */
  baseUrl?: string
  /** A credentials file, in the form of `auth.yaml`. */
  auth?: string
  /** Let calls run CLI tools. Default: false, as for every server on HTTP. */
  allowCliTools?: boolean
}

/** The plugin's options. Each replaces the same option in the config file. */
export interface Options extends Config {
  /** The config file, or `false` to read none. Default: `x-cli.config.ts` (or .mts, .js, .mjs) in the root. */
  config?: string | false
}

/** The options of `compile` and `build`. */
export interface CompileOptions extends Options {
  /** Where relative paths start, and where the config file is looked for. Default: the working directory. */
  root?: string
}
