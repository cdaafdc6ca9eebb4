export interface StoreLocation {
  /** Holds the secret key, and by default the backups. Without a `databaseUrl`, also the store and its uploads. */
  dataDir: string;
  databaseUrl?: string;
  /** Each is a folder or an `s3://` address. */
  filesDir?: string;
  backupDir?: string;
}
