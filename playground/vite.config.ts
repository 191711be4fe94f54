import xCli from 'unplugin-x-cli/vite'
import { defineConfig, type Plugin } from 'vite'

/** Runs the backend inside the dev server, always from its latest source. */
const backend: Plugin = {
  name: 'backend',
  configureServer(server) {
    server.middlewares.use((req, res, next) => {
      server.ssrLoadModule('/src/app.ts').then(({ app }) => app(req, res, next), next)
    })
  },
}

export default defineConfig({
  plugins: [xCli(), backend],
  build: { ssr: 'src/server.ts' },
  // A package of this workspace is linked, and Vite would bundle it.
  ssr: { external: ['x-cli-serve'] },
  server: { host: '127.0.0.1' },
})
