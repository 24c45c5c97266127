"""The numbers printed on the core set, written out apart from the faction files."""

# For each card: its copies, and its power if it is a minion.
FACTIONS = {
    "Aliens": {
        "Supreme Overlord": (1, 5), "Invader": (2, 3), "Scout": (3, 3), "Collector": (4, 2), "Abduction": (1, None),
        "Beam Up": (2, None), "Crop Circles": (1, None), "Disintegrator": (2, None), "Invasion": (1, None),
        "Jammed Signal": (1, None), "Probe": (1, None), "Terraforming": (1, None),
    },
    "Dinosaurs": {
        "King Rex": (1, 7), "Laseratops": (2, 4), "Armor Stego": (3, 3), "War Raptor": (4, 2),
        "Augmentation": (2, None), "Howl": (2, None), "Natural Selection": (1, None), "Rampage": (1, None),
        "Survival of the Fittest": (1, None), "Tooth and Claw... and Guns": (1, None), "Upgrade": (1, None),
        "Wildlife Preserve": (1, None),
    },
    "Ninjas": {
        "Ninja Master": (1, 5), "Tiger Assassin": (2, 4), "Shinobi": (3, 3), "Ninja Acolyte": (4, 2),
        "Assassination": (1, None), "Disguise": (1, None), "Hidden Ninja": (1, None), "Infiltrate": (2, None),
        "Poison": (1, None), "Seeing Stars": (2, None), "Smoke Bomb": (1, None), "Way of Deception": (1, None),
    },
    "Pirates": {
        "Pirate King": (1, 5), "Buccaneer": (2, 4), "Saucy Wench": (3, 3), "First Mate": (4, 2),
        "Broadside": (2, None), "Cannon": (1, None), "Dinghy": (2, None), "Full Sail": (1, None),
        "Powderkeg": (1, None), "Sea Dogs": (1, None), "Shanghai": (1, None), "Swashbuckling": (1, None),
    },
    "Robots": {
        "Nukebot": (1, 5), "Warbot": (2, 4), "Hoverbot": (3, 3), "Zapbot": (4, 2), "Microbot Alpha": (1, 1),
        "Microbot Archive": (1, 1), "Microbot Fixer": (2, 1), "Microbot Guard": (2, 1), "Microbot Reclaimer": (2, 1),
        "Tech Center": (2, None),
    },
    "Tricksters": {
        "Leprechaun": (1, 5), "Brownie": (2, 4), "Gnome": (3, 3), "Gremlin": (4, 2), "Block the Path": (1, None),
        "Disenchant": (2, None), "Enshrouding Mist": (2, None), "Flame Trap": (1, None), "Hideout": (1, None),
        "Mark of Sleep": (1, None), "Pay the Piper": (1, None), "Take the Shinies": (1, None),
    },
    "Wizards": {
        "Archmage": (1, 4), "Chronomage": (2, 3), "Enchantress": (3, 2), "Neophyte": (4, 2),
        "Mass Enchantment": (1, None), "Mystic Studies": (2, None), "Portal": (1, None), "Sacrifice": (1, None),
        "Scry": (1, None), "Summon": (2, None), "Time Loop": (1, None), "Winds of Change": (1, None),
    },
    "Zombies": {
        "Zombie Lord": (1, 5), "Grave Digger": (2, 4), "Tenacious Z": (3, 2), "Walker": (4, 2),
        "Grave Robbing": (2, None), "Lend a Hand": (1, None), "Mall Crawl": (1, None),
        "Not Enough Bullets": (1, None), "Outbreak": (1, None), "Overrun": (1, None), "They Keep Coming": (2, None),
        "They're Coming to Get You": (1, None),
    },
}  # fmt: skip

# For each base: its faction, its breakpoint and its VP.
BASES = {
    "The Homeworld": ("Aliens", 23, [4, 2, 1]),
    "The Mothership": ("Aliens", 20, [4, 2, 1]),
    "Jungle Oasis": ("Dinosaurs", 12, [2, 0, 0]),
    "Tar Pits": ("Dinosaurs", 16, [4, 3, 2]),
    "Ninja Dojo": ("Ninjas", 18, [2, 3, 2]),
    "Temple of Goju": ("Ninjas", 18, [2, 3, 2]),
    "The Grey Opal": ("Pirates", 17, [3, 1, 1]),
    "Tortuga": ("Pirates", 21, [4, 3, 2]),
    "The Central Brain": ("Robots", 19, [4, 2, 1]),
    "Factory 436-1337": ("Robots", 25, [2, 2, 1]),
    "Cave of Shinies": ("Tricksters", 23, [4, 2, 1]),
    "Mushroom Kingdom": ("Tricksters", 20, [5, 3, 2]),
    "School of Wizardry": ("Wizards", 20, [3, 2, 1]),
    "The Great Library": ("Wizards", 22, [4, 2, 1]),
    "Evans City Cemetery": ("Zombies", 20, [5, 3, 2]),
    "Rhodes Plaza Mall": ("Zombies", 24, [0, 0, 0]),
}

FACTION_OF = {name: faction for faction, cards in FACTIONS.items() for name in cards}
POWER = {name: power for cards in FACTIONS.values() for name, (_, power) in cards.items() if power is not None}
