#pragma once

#include "core/config/profile.h"

namespace ringside {

struct ContainerWords {
    Strings srunOptions;
    Strings program; // gives a shell in the container
};

// pyxis where the site has it and the image is not Apptainer's own kind; else Apptainer. A plain shell with no image.
ContainerWords containerWords(const Profile& profile, bool hasPyxis, bool hasGpus);

} // namespace ringside
