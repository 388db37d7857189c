package io.meterflow.readings;

import io.meterflow.meters.Channel;
import io.meterflow.meters.Unit;
import io.meterflow.meters.Units;
import io.meterflow.readings.vocabulary.StatedUnit;
import io.meterflow.readings.vocabulary.Word;
import io.meterflow.runtime.BadInputException;
import io.meterflow.runtime.Packer;
import io.meterflow.runtime.Unpacker;
import io.meterflow.runtime.settings.Parsers;
import java.util.Collection;
import java.util.List;
import java.util.Optional;

/**
 * What a file says of some of its values.
 *
 * @param supply electricity, gas, water or heat
 * @param stampsEnds whether their times mark the ends of intervals
 * @param undirected whether nothing tells if their channel is import or export
 */
public record Meaning(
    Channel channel,
    Optional<StatedUnit> unit,
    double multiplier,
    Optional<Word> supply,
    boolean stampsEnds,
    boolean undirected) {
  public static final Meaning PLAIN =
      new Meaning(Channel.MAIN, Optional.empty(), 1, Optional.empty(), false, false);

  public void pack(Packer out) {
    out.flag(equals(PLAIN));
    if (!equals(PLAIN)) {
      out.count(channel.direction().ordinal())
          .text(channel.register())
          .text(Unit.symbolOf(unit.map(StatedUnit::unit)))
          .count(unit.map(StatedUnit::perSeconds).orElse(0))
          .real(multiplier)
          .list(supply.stream().toList(), (word, packer) -> packer.count(word.ordinal()))
          .flag(stampsEnds)
          .flag(undirected);
    }
  }

  public static Meaning unpack(Unpacker in) {
    if (in.flag()) {
      return PLAIN;
    }
    Channel channel = new Channel(Channel.Direction.values()[in.smallCount()], in.text());
    Optional<Unit> unit = Unit.withSymbol(in.text());
    int perSeconds = in.smallCount();
    return new Meaning(
        channel,
        unit.map(known -> new StatedUnit(known, perSeconds)),
        in.real(),
        in.list(word -> Word.values()[word.smallCount()]).stream().findAny(),
        in.flag(),
        in.flag());
  }

  /** The units of values with some meanings. Throws if no one total can hold them all. */
  public static Units unitsOf(Collection<Meaning> meanings, InputSettings settings) {
    Units units =
        new Units(
            meanings.stream()
                .flatMap(each -> each.unit.stream())
                .map(StatedUnit::unit)
                .distinct()
                .toList(),
            meanings.stream().anyMatch(each -> each.unit.isEmpty()),
            Optional.empty());
    if (units.hasSeveralQuantities()) {
      throw new BadInputException(
          "The input has values in "
              + units
              + ", which cannot be added up. Choose what to total, and the rest is passed over:\n"
              + "  meterflow.unit="
              + units.stated().get(0));
    }
    List<String> supplies =
        meanings.stream()
            .flatMap(each -> each.supply.stream())
            .distinct()
            .map(Parsers::spelling)
            .toList();
    if (supplies.size() > 1) {
      throw new BadInputException(
          "The input has "
              + String.join(" and ", supplies)
              + ", which cannot be added up, and meterflow.unit does not tell them apart. Choose"
              + " what to total, and the rest is passed over:\n"
              + "  input.supply="
              + supplies.get(0));
    }
    if (settings.isScaled()) {
      return Units.UNSTATED.choosing(settings.unit());
    }
    if (units.unstated() && units.stated().size() > 1 && settings.unit().isEmpty()) {
      throw new BadInputException(
          "The input has values in "
              + units
              + ", and others that state no unit. Say which unit those are in:\n  meterflow.unit="
              + units.stated().get(0));
    }
    return units.choosing(settings.unit());
  }
}
