package io.meterflow.recordfinder.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.meterflow.runtime.BadInputException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.PrivateKey;
import java.security.cert.Certificate;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.security.spec.PKCS8EncodedKeySpec;
import java.util.ArrayList;
import java.util.List;
import org.bouncycastle.asn1.DERNull;
import org.bouncycastle.asn1.pkcs.PKCSObjectIdentifiers;
import org.bouncycastle.asn1.pkcs.PrivateKeyInfo;
import org.bouncycastle.asn1.pkcs.RSAPrivateKey;
import org.bouncycastle.asn1.sec.ECPrivateKey;
import org.bouncycastle.asn1.x509.AlgorithmIdentifier;
import org.bouncycastle.asn1.x9.X9ObjectIdentifiers;
import org.bouncycastle.util.encoders.DecoderException;
import org.bouncycastle.util.io.pem.PemObject;
import org.bouncycastle.util.io.pem.PemReader;

/** Certificates and keys in PEM. A grid proxy has both in one file. */
record PemFile(Path file, List<PemObject> objects) {
  private static final int MAX_BYTES = 16 << 20;

  static PemFile read(Path file) {
    List<PemObject> objects = new ArrayList<>();
    try (InputStream in = Files.newInputStream(file);
        PemReader pem =
            new PemReader(new StringReader(new String(in.readNBytes(MAX_BYTES), UTF_8)))) {
      for (PemObject next = pem.readPemObject(); next != null; next = pem.readPemObject()) {
        objects.add(next);
      }
    } catch (NoSuchFileException missing) {
      throw new BadInputException("Cannot read " + file + ": there is no such file.", missing);
    } catch (IOException | DecoderException unreadable) {
      throw new BadInputException("Cannot read " + file + " as PEM: " + unreadable, unreadable);
    }
    return new PemFile(file, objects);
  }

  List<Certificate> certificates() throws CertificateException {
    CertificateFactory factory = CertificateFactory.getInstance("X.509");
    List<Certificate> certificates = new ArrayList<>();
    for (PemObject object : objects) {
      if (object.getType().equals("CERTIFICATE")) {
        certificates.add(
            factory.generateCertificate(new ByteArrayInputStream(object.getContent())));
      }
    }
    if (certificates.isEmpty()) {
      throw new BadInputException(file + " has no certificate in PEM.");
    }
    return certificates;
  }

  PrivateKey privateKey(String algorithm) {
    PemObject key =
        objects.stream()
            .filter(object -> object.getType().endsWith("PRIVATE KEY"))
            .findFirst()
            .orElseThrow(
                () -> new BadInputException(file + " has no private key in PEM. Check --ckey."));
    if (key.getType().startsWith("ENCRYPTED") || !key.getHeaders().isEmpty()) {
      throw new BadInputException(
          "The key in " + file + " has a password. Use a proxy, or a copy from 'openssl pkey'.");
    }
    try {
      return KeyFactory.getInstance(algorithm).generatePrivate(new PKCS8EncodedKeySpec(pkcs8(key)));
    } catch (GeneralSecurityException | IOException | IllegalArgumentException unusable) {
      throw new BadInputException(
          "The key in " + file + " is not the " + algorithm + " key that the certificate needs.",
          unusable);
    }
  }

  /** Java reads only PKCS #8, which wraps the older forms with the name of their algorithm. */
  @SuppressWarnings("deprecation") // Hadoop 3.3's Bouncy Castle has only getParameters.
  private static byte[] pkcs8(PemObject key) throws IOException {
    return switch (key.getType()) {
      case "RSA PRIVATE KEY" ->
          new PrivateKeyInfo(
                  new AlgorithmIdentifier(PKCSObjectIdentifiers.rsaEncryption, DERNull.INSTANCE),
                  RSAPrivateKey.getInstance(key.getContent()))
              .getEncoded();
      case "EC PRIVATE KEY" -> {
        ECPrivateKey curve = ECPrivateKey.getInstance(key.getContent());
        yield new PrivateKeyInfo(
                new AlgorithmIdentifier(X9ObjectIdentifiers.id_ecPublicKey, curve.getParameters()),
                curve)
            .getEncoded();
      }
      default -> key.getContent();
    };
  }
}
