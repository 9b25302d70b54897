// A worker for one scrypt, since its 128 MiB are given back only when the worker ends.

self.onmessage = async ({ data: { library, password, salt, numbers } }) => {
  try {
    const sodium = (await import(library)).default;
    await sodium.ready;
    const given = [Uint8Array.from(password), Uint8Array.from(salt), ...numbers];
    postMessage([...sodium.crypto_pwhash_scryptsalsa208sha256_ll(...given)]);
  } catch {
    postMessage(null);
  }
};
