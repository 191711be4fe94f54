/** It has a file of its own since the command `x` is a script, which has no `import()`. */
export const importUrl = (url: string): Promise<{ default?: { default?: unknown } }> => import(url)
