"""The rarer characters of given names, which formal prose hardly contains."""

# Beyond GB 2312, yet met in many people's names.
RARER_NAME_CHARACTERS = (
    "喆昇堃玥旻祎赟骉犇燚婻瑄璟頔玙晞暐镕彧芃翀珮琍珅玏玭珽琤琇瑢璠璘瓛甦祐禔禛竑翃翚臹舜芊苾茀"
    "荁菡萏蒨蓁蕙薏虓衎袆訢諟谞赪跶迺邨郈鄚醲鈜钖铓锜镠闿阇陞隽雱霂靓韡颋飏飔馥骎骕鲲鸮鹍麐龑"
    "仟伃佺俤倞偲傢冏劢劼勍勔卲叡吣嘁垚垟埏埼堉塽墉奡妘姞娒媖嫄嬛孃宬寯峣崟嵘嶒帼廙弢彣徵忞恺"
    "惇愔慜憙扞挻旸昉昫晔暻曈朏杋枬柟栩桢梽棨楙槿樑欻毅氾汭沄沨泂洺浛浠浥涘淦湉湜溦滢漪潆澔濛"
    "炘炤烜烺焓煊熠燊爔牂玓玞珣珩琀琯瑀璆璨甯畯皛皞睆矞砳碁礽祾秾穜竫筠箐簠籼絜綝纮绤缐羿翛耑"
)
