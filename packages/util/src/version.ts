declare const X_CLI_VERSION: string | undefined

/** The product's version, which the build fills in from package.json. */
export const VERSION: string = typeof X_CLI_VERSION === 'string' ? X_CLI_VERSION : '0.0.0-source'
