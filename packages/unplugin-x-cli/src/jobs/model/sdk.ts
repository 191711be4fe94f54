/** It has a file of its own since the command `x` is a script, which has no `import()`. */
export const importSdk = (): Promise<[typeof import('ai'), typeof import('@ai-sdk/openai-compatible')]> =>
  Promise.all([import('ai'), import('@ai-sdk/openai-compatible')])
