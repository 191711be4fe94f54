import fs from 'node:fs'

/** `import text from './file?raw'`, as Vite and Vitest read it. */
export const rawImports = {
  name: 'raw',
  setup(bundler) {
    bundler.onLoad({ filter: /./ }, ({ path: file, suffix }) =>
      suffix === '?raw' ? { contents: fs.readFileSync(file), loader: 'text' } : undefined,
    )
  },
}
