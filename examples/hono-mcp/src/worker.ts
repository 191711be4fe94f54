import { createApp, type Settings } from './app.js'

let app: ReturnType<typeof createApp> | undefined

export default {
  fetch(request: Request, env: Settings) {
    app ??= createApp(env)
    return app.fetch(request)
  },
}
